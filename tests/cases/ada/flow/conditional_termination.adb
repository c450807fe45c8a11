procedure Conditional_Termination is
   procedure Wait (Ready : Boolean) with Import, Global => null, Always_Terminates => Ready;
   procedure Poll with Import, Global => null, Always_Terminates;
   procedure Risk with Import, Global => null, Annotate => (GNATprove, Might_Not_Return);

   function Risks return Integer is
   begin
      Risk;  --! termination unknown
      return 0;
   end Risks;

   function Waits return Integer is
   begin
      Wait (False);  --! termination unknown
      return 0;
   end Waits;

   function Polls return Integer is  --! termination proved
   begin
      Poll;
      return 0;
   end Polls;
begin
   null;
end Conditional_Termination;
