package Device with SPARK_Mode is
   Level : aliased Integer := 0;
   Plain : Integer := 0;
   procedure Attach;
   procedure Poke;
   procedure Clear;
   function Take return Integer;  --! construct unsupported
end Device;

package body Device with SPARK_Mode is
   procedure Clear is
   begin
      Plain := 0;
   end Clear;

   package Raw with SPARK_Mode => Off is
      Target : access Integer;
   end Raw;

   procedure Attach with SPARK_Mode => Off is
   begin
      Raw.Target := Level'Access;
   end Attach;

   procedure Poke with SPARK_Mode => Off is
   begin
      Raw.Target.all := 0;
   end Poke;

   function Take return Integer with SPARK_Mode => Off is
   begin
      Clear;
      return 1;
   end Take;
end Device;

with Device; use Device;
procedure Client with SPARK_Mode is
begin
   Attach;
   Level := 1;
   Plain := 1;
   Poke;
   pragma Assert (Plain = 1);  --! assertion proved
   pragma Assert (Level = 1);  --! assertion unknown
end Client;
