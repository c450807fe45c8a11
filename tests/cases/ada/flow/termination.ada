package Ending is
   function Counts (N : Natural) return Natural;  --! termination proved
   function Spins (N : Natural) return Natural;
   function Descends (N : Natural) return Natural is  --! termination proved
     (if N = 0 then 0 else Descends (N - 1))
   with Subprogram_Variant => (Decreases => N);
   function Recurs (N : Natural) return Natural is (if N = 0 then 0 else Recurs (N - 1));  --! termination unknown
end Ending;

package body Ending is
   function Counts (N : Natural) return Natural is
   begin
      for I in 1 .. N loop
         null;
      end loop;
      return N;
   end Counts;

   function Spins (N : Natural) return Natural is
   begin
      while N > 0 loop  --! termination unknown
         null;
      end loop;
      return N;
   end Spins;
end Ending;
