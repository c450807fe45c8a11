procedure Inlining (N : Natural) is
   Total : Natural := 0;

   procedure Add (X : Natural) is
   begin
      Total := Total + X;  --! overflow proved
   end Add;

   function Share (Parts : Natural) return Natural is
   begin
      return Total / Parts;  --! division refuted
   end Share;
begin
   Add (N mod 10);
   Add (2);
   pragma Assert (Total in 2 .. 11);
   Total := Share (2);
   Total := Share (N);
end Inlining;
