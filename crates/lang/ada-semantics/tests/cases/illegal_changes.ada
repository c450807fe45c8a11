package Shapes is
   type Point is record
      X : Integer := 0;
   end record;
   type Handle is limited private;
   procedure Copy (From : Handle; To : out Handle);
private
   type Handle is new Integer;
end Shapes;

package body Shapes is
   function "=" (A, B : Point) return Boolean is (True);  --! error must be declared in the specification

   procedure Copy (From : Handle; To : out Handle) is
   begin
      To := From;
   end Copy;
end Shapes;

with Shapes; use Shapes;
procedure Changes (Text : in out String; A, B : in out Handle) is
   type Lock is limited null record;
   Count : Natural := 0;
   Mine, Yours : Lock;

   procedure Reset (X : out Integer) is null;

   procedure Keep (S : in out String) is null
   with Post => (for all I in S'Range => S (I)'Old = S'Old (I));  --! error does not exist yet

   procedure Haunt with Ghost is
   begin
      Count := 1;  --! error not ghost
   end Haunt;

   procedure Stop with No_Return is
   begin
      return;  --! error cannot return
   end Stop;

   package Inner is
      procedure Absent;  --! error has no body
   end Inner;
begin
   Reset (Integer (Count));
   Integer (Count) := -1;  --! error not a variable
   String (Text) (1) := 'a';  --! error not a variable
   Mine := Yours;  --! error limited
   A := B;  --! error limited
   pragma Assert (A = B);  --! error no visible
   for I in Text'Range loop
      pragma Loop_Invariant (Text'Loop_Entry (I) = ' ');
      pragma Loop_Invariant (Text (I)'Loop_Entry = ' ');  --! error does not exist yet
   end loop;
end Changes;
