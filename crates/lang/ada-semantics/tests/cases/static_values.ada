with Interfaces; use Interfaces;
with System;
package Static_Values is
   type Small is range 0 .. 100;
   type Wide is range -1 .. 2 ** 31;
   type Sized is range 0 .. 100 with Size => 32;
   type Ring is mod 10;
   type Color is (Red, Green, Blue);
   for Color use (Red => 1, Green => 4, Blue => 200);
   type Digit is ('I', 'V', None, 'X');
   type Grid is array (1 .. 3, Color) of Small;
   type Pair is record
      A, B : Natural;
   end record;
   Zero : constant := 0;
   Safe : constant := (if Zero = 0 then 0 else 10 / Zero);
   Text : constant String := "ab" & 'c';
   Huge : constant := Integer'Last + 1;

   pragma Assert (Small'Base'Last = 127 and Wide'Base'First = -2 ** 63 and Sized'Base'Last = 127);  --! true
   pragma Assert ((-7) / 2 = -3 and (-7) mod 2 = 1 and (-7) rem 2 = -1 and 7 mod (-2) = -1);  --! true
   pragma Assert (Integer'Last + 1 - 2 = 2147483646 and Huge = 2 ** 31 and Safe = 0);  --! true
   pragma Assert (Ring'(7) + 5 = 2 and not Ring'(3) = 6 and (Ring'(9) or 6) = 5 and -Ring'(1) = 9);  --! true
   pragma Assert (Ring'Mod (-1) = 9 and Ring'Succ (9) = 0 and Ring'(3) ** 1000 = 1 and Ring'Modulus = 10);  --! true
   pragma Assert (Color'Enum_Rep (Blue) = 200 and Color'Enum_Val (4) = Green and Color'Pos (Blue) = 2);  --! true
   pragma Assert (Digit'Pos ('X') = 3 and Character'Pos (ASCII.Tilde) = 126 and ASCII.US < ' ');  --! true
   pragma Assert (Grid'Length (2) = 3 and Grid'Last (2) = Blue and Text'Last = 3);  --! true
   pragma Assert (300 not in Small and 5 in Small and Green in Red | Green .. Blue);  --! true
   pragma Assert ((case Green is when Red => 1 / Zero, when others => 2) = 2);  --! true
   pragma Assert (Small'Size = 7 and Natural'Size = 31 and Color'Size = 8 and Boolean'Size = 1);  --! true
   pragma Assert (Sized'Size = 32 and Small'Object_Size = 8);  --! true
   pragma Assert (Pair'Size = 64 and Grid'Size = 72 and Grid'Component_Size = 8);  --! true
   pragma Assert (Rotate_Left (Unsigned_8'(16#81#), 9) = 3 and Shift_Left (Unsigned_8'(255), 8) = 0);  --! true
   pragma Assert (Shift_Right_Arithmetic (Unsigned_8'(128), 1) = 192);  --! true
   pragma Assert (Unsigned_128'Modulus = System.Max_Binary_Modulus and Long_Integer'Size = 64);  --! true
end Static_Values;
