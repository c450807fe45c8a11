with Elsewhere;

procedure Missing_Unit is
   procedure Uses (X : in out Integer) with Global => null is  --! construct unsupported
   begin
      Elsewhere.Change (X);
   end Uses;

   function Fine (X : Natural) return Natural is (X / 2);  --! division proved
   function Faulty (X : Natural) return Natural is (X - 1);  --! range refuted
begin
   null;
end Missing_Unit;
