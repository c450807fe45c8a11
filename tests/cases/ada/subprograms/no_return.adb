procedure No_Return (Fails : Boolean) is
   procedure Give_Up with No_Return, Post => False is  --! postcondition proved
   begin
      raise Program_Error;
   end Give_Up;
begin
   if Fails then
      Give_Up;  --! exception refuted
   end if;
end No_Return;
