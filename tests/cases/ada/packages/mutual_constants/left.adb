with Right;

--  Each unit reads the other's constant, and neither may be proved by assuming that the other was.
package body Left is
   D : Integer := Right.C;
   procedure P is null;
end Left;
