--  A constant's definition gives no more of a function's contract than a call does.
with Endless;

procedure Reader is
   Found : constant Boolean := (for some I in 0 .. 1 => Endless.Zero (I));

   procedure Check (N : Natural) with Pre => N > 0 is
   begin
      pragma Assert (not Found or N mod 1013 /= 517);  --! assertion refuted
   end Check;
begin
   null;
end Reader;
