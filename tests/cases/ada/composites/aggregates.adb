procedure Aggregates is
   type Vector is array (Positive range <>) of Natural;
   type Grid is array (Positive range <>, Positive range <>) of Natural;
   subtype Five is Vector (11 .. 15);

   procedure Forms (X : Natural) with Global => null is
      A : constant Five := (1, 2, others => X);
      B : constant Five := (12 | 14 => 7, others => 0);
      C : constant Five := (1 .. 5 => 3);
      D : constant Vector := (for I in 1 .. 50 => 2 * I);
      E : constant Five := (B with delta 11 .. 12 => 9, 12 => 1);
      G : constant Grid := ((1, 2, 3), (4, 5, 6));
   begin
      pragma Assert (A (12) = 2 and A (15) = X and B (14) = 7 and B (13) = 0 and C (15) = 3);
      pragma Assert (for all I in D'Range => D (I) >= I);
      pragma Assert (E = (9, 1, 0, 7, 0) and G (2, 1) = 4 and G'Last (2) = 3);
      pragma Assert (A (13) = 0);  --! assertion refuted
   end Forms;

   function Zeros (N : Natural) return Vector is (1 .. N => 0) with Post => (for all E of Zeros'Result => E = 0);
   function Zeros_From (N : Natural) return Vector is (N .. 5 => 0);  --! range refuted
   function Fill (N : Integer; X : Integer) return Vector is (1 .. N => X) with Pre => N <= 0 or X >= 0;
   function Fill_Any (N : Integer; X : Integer) return Vector is (1 .. N => X);  --! range refuted
   function Count_Down (N : Natural) return Vector is [for I in 1 .. 9 => N - I];  --! range refuted
   function Ragged (N : Positive) return Grid is (1 => (1 .. N => 0), 2 => (1 .. 3 => 0));  --! index refuted
   function Patch (V : Vector; I : Positive) return Vector is (V with delta I => 0);  --! index refuted

   procedure Reset (V : out Vector) with Global => null is
   begin
      V := (1, 2, others => 0);  --! index refuted
   end Reset;
begin
   null;
end Aggregates;
