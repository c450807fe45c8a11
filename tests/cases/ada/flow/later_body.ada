package Parent is
   Early : Integer := 1;
   Late  : Integer;
   procedure Reset;
end Parent;

package Parent.Child is
   A : Integer := Early;
   B : Integer := Late;  --! initialization unknown
end Parent.Child;

with Parent.Child;
package body Parent is
   procedure Reset is null;
begin
   Late := 1;
end Parent;

with Parent;
package Client is
   C : Integer := Parent.Late;
end Client;
