package Views is
   type Row is array (Integer range <>) of Integer;
   subtype Low is Row (1 .. 2);
   subtype High is Row (2 .. 3);
   Shared : Low;

   procedure Copy (Target : out Low; Source : Low) with Import, Global => null;
   procedure Publish (Source : Low) with Import, Global => (Output => Shared);
   procedure Sliding (A : in out Low);
   procedure Chosen (A, B : in out Low; First : Boolean);
   procedure Narrowed (X : in out Integer);
   procedure Apart (A : out Low; B, C : Low; First : Boolean);
   procedure Overlapping (A : in out Low; B : Low; First : Boolean);
   procedure Global_Overlap (B : Low; First : Boolean);
end Views;

package body Views is
   procedure Sliding (A : in out Low) is  --! construct unsupported
   begin
      for E of High (A) loop
         A (2) := E;
      end loop;
   end Sliding;

   procedure Chosen (A, B : in out Low; First : Boolean) is  --! construct unsupported
      Either : Low renames Low'(if First then A else B);
   begin
      A (1) := Either (2);
   end Chosen;

   procedure Narrowed (X : in out Integer) is  --! construct unsupported
      Count : Natural renames Natural (X);
   begin
      X := -1;
      X := Count;
   end Narrowed;

   procedure Apart (A : out Low; B, C : Low; First : Boolean) is
   begin
      Copy (A, (if First then B else C));
   end Apart;

   procedure Overlapping (A : in out Low; B : Low; First : Boolean) is  --! construct unsupported
   begin
      Copy (A, (if First then A else B));
   end Overlapping;

   procedure Global_Overlap (B : Low; First : Boolean) is
   begin
      Publish ((case First is when True => Shared, when False => B));  --! aliasing unknown
   end Global_Overlap;
end Views;
