procedure Justified_Termination is
   function Outer return Integer is
      function Inner return Integer is
      begin
         loop  --! termination assumed
            null;
         end loop;
         return 0;
      end Inner;
      pragma Annotate (GNATprove, Intentional, "nonterminating", "it waits");
   begin
      loop  --! termination unknown
         null;
      end loop;
      return 1;
   end Outer;
begin
   null;
end Justified_Termination;
