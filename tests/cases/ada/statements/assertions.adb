procedure Assertions is
   procedure Cut (X : in out Natural; Y : Natural) with Pre => Y = 1 is
   begin
      X := 5;
      pragma Assert_And_Cut (X > 2);
      pragma Assert (X > 1 and Y = 1);
      pragma Assert (X = 5);  --! assertion unknown
   end Cut;

   procedure Exit_From_Cut (X : in out Natural) with Post => X > 2 is  --! postcondition refuted
   begin
      if X = 1 then
         return;
      end if;
      X := 5;
      pragma Assert_And_Cut (X > 2);
   end Exit_From_Cut;

   procedure Assume (X : in out Integer) with Global => null is
   begin
      pragma Assume (X < 100);  --! assumption assumed
      X := X + 1;  --! overflow proved
      X := X - 2;  --! overflow refuted
   end Assume;

   procedure Contradict (X, Y : Integer) with Pre => X < Y is
   begin
      pragma Assume (Y < X);  --! assumption assumed, warning
   end Contradict;

   function Impossible return Natural with Import, Global => null, Post => Impossible'Result < 0;  --! postcondition assumed, warning

   procedure Justified (X : in out Integer) with Global => null is
   begin
      X := X + 1;  --! overflow assumed
      pragma Annotate (GNATprove, Intentional, "overflow check might fail", "the counter is reset daily");
      X := X * 2;  --! overflow refuted
      pragma Annotate (GNATprove, False_Positive, "divide by zero", "does not match");  --! warning
   end Justified;
begin
   null;
end Assertions;
