procedure Signed is
   type Small is range -100 .. 100;

   function Halve (X : Integer) return Integer is (X / 2) with Post => abs Halve'Result <= 2**30;
   function Negate (X : Natural) return Integer is (-X);  --! overflow proved
   function Negate_Any (X : Integer) return Integer is (-X);  --! overflow refuted
   function Ratio (X : Natural; Y : Positive) return Natural is (X / Y);  --! division proved
   function Ratio_Any (X, Y : Integer) return Integer is (X / Y);  --! division refuted, overflow refuted
   function Square (X : Small) return Integer is (Integer (X) ** 2) with Post => Square'Result in 0 .. 10_000;
   function Power (X : Integer; N : Integer) return Integer is (X ** N);  --! range refuted, overflow refuted
   function Narrow (X : Integer) return Small is (Small (X rem 101));
   function Narrow_Any (X : Integer) return Small is (Small (X rem 102));  --! range refuted

   --  Intermediate results have the base range, which is that of a byte here.
   function Average (A : Small) return Small is ((A + 27) / 2);
   function Average_Any (A : Small) return Small is ((A + 28) / 2);  --! overflow refuted

   procedure Signs (X : Integer) with Pre => X < 0 is
   begin
      pragma Assert (X mod 3 >= 0 and X rem 3 <= 0 and X mod (-3) <= 0);
      pragma Assert (X mod 3 = X rem 3);  --! assertion refuted
   end Signs;
begin
   null;
end Signed;
