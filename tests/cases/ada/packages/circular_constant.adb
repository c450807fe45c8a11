procedure Circular_Constant is
   --  The definition of C calls F, whose postcondition must not be used to prove itself.
   function F return Integer with Post => F'Result < 0 and F'Result > 0;  --! postcondition refuted
   C : constant Integer := F;  --! initialization unknown, construct unsupported
   function F return Integer is
   begin
      return C;
   end F;
begin
   null;
end Circular_Constant;
