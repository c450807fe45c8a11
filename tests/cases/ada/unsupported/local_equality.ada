package Cells is
   type Cell is record
      Size : Integer;
   end record;
   function Same (A, B : Cell) return Boolean is (A in B);
end Cells;

with Cells; use Cells;
function Alike (A, B : Cell) return Boolean is  --! construct unsupported
   function "=" (Left, Right : Cell) return Boolean is (True);
begin
   return A in B;
end Alike;
