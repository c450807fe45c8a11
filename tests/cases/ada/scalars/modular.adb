with Interfaces; use Interfaces;

procedure Modular is
   type Digit is mod 10;

   function Wraps (X : Unsigned_8) return Unsigned_8 is (X + 1) with Post => (if X = 255 then Wraps'Result = 0);
   function Grows (X : Unsigned_8) return Unsigned_8 is (X + 1) with Post => Grows'Result > X;  --! postcondition refuted
   function Low (X : Unsigned_32) return Unsigned_8 is (Unsigned_8 (X and 16#FF#));
   function Low_Nine (X : Unsigned_32) return Unsigned_8 is (Unsigned_8 (X and 16#1FF#));  --! range refuted

   procedure Bits (X, Y : Unsigned_32; N : Natural) with Global => null is
   begin
      pragma Assert (((X xor Y) xor Y) = X);
      pragma Assert ((not (X and Y)) = ((not X) or (not Y)));
      pragma Assert (Rotate_Right (Rotate_Left (X, 7), 7) = X);
      pragma Assert (if N >= 32 then Shift_Left (X, N) = 0);
      pragma Assert (Shift_Right_Arithmetic (X, 31) in 0 | Unsigned_32'Last);
      pragma Assert (Shift_Right (Shift_Left (X, 1), 1) = X);  --! assertion refuted
   end Bits;

   procedure Decimal (D : Digit; I : Integer) with Global => null is
   begin
      pragma Assert ((not D) = 9 - D and (D or 8) <= 9 and -D + D = 0);
      pragma Assert (Integer (Digit'Mod (I)) = I mod 10);
      pragma Assert (D * 2 >= D);  --! assertion refuted
   end Decimal;
begin
   null;
end Modular;
