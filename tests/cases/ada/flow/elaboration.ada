package Store is
   Ready, Late, Never : Integer;
   pragma Elaborate_Body;
end Store;

package body Store is
begin
   Ready := 1;
end Store;

with Store;
package Reader is
   Good : Integer := Store.Ready;
   Bad : Integer := Store.Never;  --! initialization unknown
end Reader;

package Meddler is
   pragma Elaborate_Body;
end Meddler;

with Store;
package body Meddler is
begin
   Store.Ready := 2;  --! global unknown
end Meddler;

with Store;
procedure Main is
   X : Integer;
begin
   Store.Late := Store.Ready;
   X := Store.Late;
   X := Store.Never;  --! initialization unknown
end Main;
