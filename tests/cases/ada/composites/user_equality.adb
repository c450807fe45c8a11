procedure User_Equality is
   package Keys is
      type Key is record
         Id, Hint : Integer;
      end record;
      function "=" (A, B : Key) return Boolean is (A.Id = B.Id);
   end Keys;
   use Keys;
   type Pair is array (1 .. 2) of Key;
   type Box is record
      Keys : Pair;
   end record;

   procedure Compare (A, B : Box) with Pre => A = B is
   begin
      pragma Assert (A.Keys (1).Id = B.Keys (1).Id and A.Keys (2) in B.Keys (2));
      pragma Assert (A.Keys (1).Hint = B.Keys (1).Hint);  --! assertion refuted
   end Compare;
begin
   null;
end User_Equality;
