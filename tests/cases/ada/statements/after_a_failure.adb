procedure After_A_Failure is
   function Id (X : Integer) return Integer is (X);

   --  Every run fails the first check. That must not prove the second.
   procedure Certain (N : in out Integer) with Global => null is
      X : constant Natural := Id (-1);  --! range refuted
   begin
      N := N + 1;  --! overflow unknown
   end Certain;

   --  A build may leave the precondition out, and its checks with it.
   function Ratio (N : Natural) return Natural is (100 / N)  --! division unknown
     with Pre => 100 / N < 101;  --! division refuted
begin
   null;
end After_A_Failure;
