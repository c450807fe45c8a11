package Counter with Initializes => (Count, Other), Initial_Condition => Count = 0 and Other = Limit is
   function Double (X : Natural) return Natural is (2 * X) with Pre => X < 1_000;
   Limit : constant Natural := Double (50);
   Count, Other : Natural;

   procedure Tick with Pre => Count < Limit, Post => Count = Count'Old + 1;
   function Peek return Natural with Post => Peek'Result <= 100;
end Counter;
