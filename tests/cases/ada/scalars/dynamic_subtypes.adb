procedure Dynamic_Subtypes is
   procedure Within (N : Positive; X : in out Natural) with Global => null is
      subtype Index is Positive range 1 .. N;
      I : Index := N;
      function Top return Index is (Index'Last);
   begin
      I := Top;
      pragma Assert (I = N);
      I := X;  --! range refuted
   end Within;

   procedure Compatible (N : Integer) with Global => null is
      subtype Good is Natural range 0 .. N;
      subtype Bad is Natural range N .. 10;  --! range refuted
   begin
      null;
   end Compatible;

   --  A variable of an empty subtype must not make everything provable.
   procedure Empty (N : Integer; Stop : Boolean) with Pre => N <= 0 is
      subtype Nothing is Integer range 1 .. N;
      X : Nothing;
   begin
      while not Stop loop
         for I in Nothing loop
            X := I;
         end loop;
         pragma Assert (N > 0);  --! assertion refuted
      end loop;
   end Empty;
begin
   null;
end Dynamic_Subtypes;
