procedure No_Body with SPARK_Mode is
   function Sensor (Channel : Natural) return Integer
     with Import, Global => null, Post => Sensor'Result in 0 .. 1_023;  --! postcondition assumed

   Level : Natural := 0;

   package Outside is
      procedure Hidden (X : out Natural) with Post => X < 10;  --! postcondition assumed
   end Outside;
   use Outside;

   package body Outside is
      procedure Hidden (X : out Natural) with SPARK_Mode => Off is
      begin
         Level := 7;
         X := 1 / Level;
      end Hidden;
   end Outside;

   procedure Halt with No_Return, Global => null is
   begin
      raise Program_Error;
   end Halt;

   X : Natural;
begin
   pragma Assert (Sensor (1) = Sensor (1) and Sensor (2) < 2_000);
   Hidden (X);
   if X > 10 then
      Halt;  --! exception proved
   elsif X = 3 then
      Halt;  --! exception refuted
   elsif X = 4 then
      pragma Assert (Sensor (1) /= 777);  --! assertion refuted
   end if;
   pragma Assert (Level = 0);  --! assertion unknown
end No_Body;
