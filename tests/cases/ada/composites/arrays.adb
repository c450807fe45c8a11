procedure Arrays is
   type Vector is array (Positive range <>) of Integer;
   type Matrix is array (Positive range <>, Positive range <>) of Integer;
   type Flags is array (1 .. 4) of Boolean;

   function Head (V : Vector) return Integer is (V (V'First)) with Pre => V'Length > 0;
   function Head_Any (V : Vector) return Integer is (V (1)) with Pre => V'Length > 0;  --! index refuted
   function Corner (M : Matrix) return Integer is (M (M'Last (1), M'Last (2))) with Pre => M'Length (1) > 0 and M'Length (2) > 0;
   function Corner_Any (M : Matrix) return Integer is (M (M'Last (1), M'Last (2))) with Pre => M'Length (1) > 0;  --! index refuted

   procedure Copy (From : Vector; To : out Vector) with Pre => From'Length = To'Length, Post => To = From is
   begin
      To := From;
      pragma Assert (if To'Length > 0 then To (To'Last) = From (From'Last));
   end Copy;

   procedure Copy_Any (From : Vector; To : out Vector) with Global => null is
   begin
      To := From;  --! length refuted
   end Copy_Any;

   procedure Shift (V : in out Vector)
     with Pre => V'Length > 1, Post => (for all I in V'First .. V'Last - 1 => V (I) = V'Old (I + 1)) and V (V'Last) = V'Old (V'Last)
   is
   begin
      V (V'First .. V'Last - 1) := V (V'First + 1 .. V'Last);
   end Shift;

   function Tail (V : Vector; N : Natural) return Vector is (V (N .. V'Last));  --! range refuted

   procedure Logic (A, B : Flags) with Global => null is
   begin
      pragma Assert ((not (A and B)) = ((not A) or (not B)));
      pragma Assert ((A xor B) /= A);  --! assertion refuted
   end Logic;

   procedure Order (S : String) with Pre => S'Length = 2 and then S (S'First) = 'b' is
   begin
      pragma Assert (S > "az" and S < "c" and S > "b");
      pragma Assert (S < "bb");  --! assertion refuted
   end Order;
begin
   null;
end Arrays;
