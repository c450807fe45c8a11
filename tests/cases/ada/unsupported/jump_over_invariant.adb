procedure Jump_Over_Invariant is  --! construct unsupported
begin
   for I in 1 .. 3 loop
      for J in 1 .. 3 loop
         pragma Loop_Invariant (J = 1);
         goto Next;
      end loop;
      pragma Loop_Invariant (I > 0);
      <<Next>>
      null;
   end loop;
end Jump_Over_Invariant;
