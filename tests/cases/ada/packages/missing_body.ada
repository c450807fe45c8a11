package Store is
   Count : Integer := 0;
   function Get return Integer;
   procedure Set (Value : Integer) with Post => Get = Value;  --! postcondition assumed
   procedure Idle with Global => null;
end Store;

with Store;
procedure Client is
begin
   Store.Set (1);
   Store.Count := 5;
   Store.Idle;
   pragma Assert (Store.Count = 5);  --! assertion proved
   Store.Set (2);
   pragma Assert (Store.Get = 2);  --! assertion proved
   pragma Assert (Store.Count = 5);  --! assertion unknown
end Client;
