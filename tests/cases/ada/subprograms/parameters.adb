procedure Parameters is
   type Vector is array (Positive range <>) of Integer;
   subtype Pair is Vector (1 .. 2);

   procedure Down (X : in out Integer) with Pre => X > -5, Post => X = X'Old - 1 is
   begin
      X := X - 1;
   end Down;

   procedure Copy_Back (P : in out Positive; N : in out Natural) with Global => null is
   begin
      N := P;
      Down (N);
      Down (P);  --! range refuted
   end Copy_Back;

   procedure Swap (X, Y : in out Integer) with Post => X = Y'Old and Y = X'Old is
      T : constant Integer := X;
   begin
      X := Y;
      Y := T;
   end Swap;

   procedure Flip (P : in out Pair) with Post => P = (P'Old (2), P'Old (1)) is
   begin
      Swap (P (1), P (2));  --! aliasing proved
   end Flip;

   procedure Slides (V : in out Vector) with Pre => V'First = 1 and V'Last = 9, Post => V (5) = V'Old (6) and V (7) = V'Old (7) is
   begin
      Flip (V (5 .. 6));
   end Slides;

   procedure Same (X : in out Integer) with Global => null is
   begin
      Swap (X, X);  --! aliasing refuted
   end Same;

   procedure Maybe_Same (P : in out Pair; I : Positive) with Pre => I <= 2 is
   begin
      Swap (P (1), P (I));  --! aliasing refuted
   end Maybe_Same;
begin
   null;
end Parameters;
