package body Endless is
   function Zero (N : Natural) return Boolean is
   begin
      return N = 0 or else Zero (N);  --! variant refuted
   end Zero;
end Endless;
