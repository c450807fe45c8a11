package Counter with SPARK_Mode, Abstract_State => State is
   function Get return Integer with Global => State;
   function Doubled return Integer;
   function Next return Integer;  --! construct unsupported
   procedure Step;
end Counter;

package body Counter with SPARK_Mode => Off is
   Value : Integer := 0;
   function Get return Integer is (Value);

   function Doubled return Integer is
      Sum : Integer := Value;
   begin
      Sum := Sum + Value;
      return Sum;
   end Doubled;

   procedure Step is
   begin
      Value := Value + 1;
   end Step;

   function Next return Integer is
   begin
      Step;
      return Value;
   end Next;
end Counter;

with Counter;
procedure Client with SPARK_Mode is
   First : constant Integer := Counter.Get;
   Other : Integer := 1;

   package Meddler with SPARK_Mode is
   end Meddler;

   package body Meddler with SPARK_Mode => Off is
   begin
      Other := 0;
   end Meddler;
begin
   pragma Assert (Counter.Get = First and Counter.Doubled = Counter.Doubled);  --! assertion proved
   Counter.Step;
   pragma Assert (Counter.Get = First);  --! assertion unknown
   pragma Assert (Other = 1);  --! assertion refuted
end Client;
