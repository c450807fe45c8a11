procedure Records is
   type Point is record
      X, Y : Natural := 1;
   end record;
   type Line is record
      From, To : Point;
      Name     : String (1 .. 2) := "ab";
   end record;

   procedure Move (L : in out Line) with Pre => L.To.X < 10, Post => L = (L'Old with delta To => (L.To.X'Old + 1, L.To.Y'Old)) is
   begin
      L.To.X := @ + 1;
   end Move;

   procedure Move_Wrong (L : in out Line) with Post => L = L'Old'Update (To => (0, 0)) is  --! postcondition refuted
   begin
      L.To.X := 0;
   end Move_Wrong;

   function Make (X : Integer) return Point is (X => X, Y => <>) with Pre => X >= 0, Post => Make'Result.Y = 1;
   function Make_Any (X : Integer) return Point is (X => X, others => 0);  --! range refuted

   L : Line;
begin
   pragma Assert (L.From = (1, 1) and L.Name (2) = 'b');
   pragma Assert (L.From /= L.To);  --! assertion refuted
end Records;
