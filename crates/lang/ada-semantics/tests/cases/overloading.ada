package Shapes is
   type Meters is range 0 .. 1000;
   function "+" (L, R : Meters) return Meters is (L);  --! is plus
   function Half (M : Meters) return Meters is (M / 2);  --! is half
   function "-" (L, R : Integer) return Integer is (L);
   type Point is private;
   function Origin return Point;
   type Key is private;
   type Light is (Off, Red);
private
   type Point is record
      X : Integer;
   end record;
   function "=" (L, R : Point) return Boolean is (True);  --! is hidden
   function Origin return Point is (X => 0);
   type Key is range 1 .. 9;
end Shapes;

with Shapes; use Shapes;
procedure Overloading is
   type Feet is new Meters;
   type Yards is new Meters;
   overriding function Half (Y : Yards) return Yards is (Y);  --! is own
   type Color is (Red, Green);
   type Row is array (1 .. 2) of Integer;
   function F return Integer is (1);  --! is integer
   function F return Boolean is (True);  --! is boolean
   function F (I : Boolean) return Integer is (2);  --! is argument
   function G return Row is (1, 2);  --! is row
   function G (B : Boolean) return Integer is (0);
   function Pick (K : Key) return Integer is (0);
   function Pick (I : Integer) return Integer is (1);  --! is visible
   function Twice (Value : Meters := 2) return Meters renames Half;
   function Plus (A, B : Integer) return Integer renames "+";
   function ">" (L, R : Feet) return Boolean is (False);
   M : Meters := 1 + 2;  --! calls plus
   N : Integer := 3 - M'Size;  --! predefined
   A : Feet := Half (4);  --! calls half
   B : Yards := Half (4);  --! calls own
   C : Color := Red;
   D : Boolean := Origin /= Origin;  --! calls hidden
begin
   N := F;  --! calls integer
   N := F (F);  --! calls boolean; calls argument
   N := G (1);  --! calls row
   N := Pick (1);  --! calls visible
   M := Twice;  --! calls half
   M := Shapes."+" (R => M, L => M);  --! calls plus
   N := Plus (N, 1);  --! predefined
   D := Row'Length > 1;  --! predefined
   declare
      function F return Integer is (3);  --! is inner
   begin
      N := F;  --! calls inner
      N := Overloading.F;  --! calls integer
      D := F;  --! calls boolean
   end;
end Overloading;
