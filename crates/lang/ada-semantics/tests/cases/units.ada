package Root is
   type T is private;
   Nothing : constant T;
   function Size (X : T) return Natural with Post => Size'Result <= Limit;  --! calls limit
   function Limit return Natural;  --! is limit
   procedure Reset (X : out T);
private
   type T is array (1 .. 2) of Natural;
   Nothing : constant T := (others => 0);
   function Secret return Natural is (7);  --! is secret
end Root;

private package Root.Inner is
   function First (X : T) return Natural is (X (1) + Secret);  --! calls secret; is first
end Root.Inner;

package Root.Open is
   function Sum (X : T) return Natural;
private
   function Sum (X : T) return Natural is (X (2) + Limit);  --! calls limit
end Root.Open;

package body Root is
   function Limit return Natural renames Secret;  --! calls secret
   function Size (X : T) return Natural is (0);
   procedure Reset (X : out T) is separate;
end Root;

with Root.Inner; use Root.Inner;
separate (Root)
procedure Reset (X : out T) is
begin
   X := (others => First (Nothing));  --! calls first
end Reset;

with Root;
package Alias renames Root;

with Alias;
function Client return Boolean is
   use type Alias.T;
   use all type Alias.T;
begin
   return Alias.Nothing = Alias.Nothing and Size (Alias.Nothing) < Alias.Limit;  --! calls limit
end Client;
