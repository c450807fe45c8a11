package Endless is
   function Zero (N : Natural) return Boolean with  --! termination unknown
     Post => Zero'Result and N = 0, Subprogram_Variant => (Decreases => N);  --! postcondition unknown
end Endless;
