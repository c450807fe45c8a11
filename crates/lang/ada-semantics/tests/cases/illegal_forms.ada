function Illegal_Forms (N : Natural) return Integer with SPARK_Mode is
   type Color is (Red, Green, Blue);
   type Pair is record
      A, B : Integer;
   end record;
   type Row is array (Positive range <>) of Integer;
   Spirit : Integer := 0 with Ghost;
   P : Pair := (A => 1);  --! error lacks a value for `B`
   Q : Pair := (1, A => 1, B => 2);  --! error already has a value
   R : Row := (1 => 0, 3 => 0);  --! error no choice covers 2
   S : Row := (1 .. 2 => 0, 2 => 0);  --! error chosen twice
   T : Row := (others => 0);  --! error needs a context
   U : Row := (N => 0, 1 => 0);  --! error must be static
   C : Color := Red;
   X : Integer := 0;
   function Changes (Y : out Integer) return Integer with Import;  --! error cannot have `out`
   procedure Early with Import, Pre => X'Old = 0;  --! error only in a postcondition
   procedure None with Import, Post => None'Result;  --! error postcondition of the function
begin
   case C is  --! error no choice covers Blue
      when Red | Green => null;
   end case;
   case N is
      when 0 .. 5 => null;
      when 5 => null;  --! error 5 is chosen twice
      when others => null;
   end case;
   X := (case N is when -1 => 0, when others => 1);  --! error outside the subtype
   X := (if N > 0 then 1);  --! error needs `else`
   X := Spirit;  --! error is ghost
   Spirit := Spirit + X;
   pragma Assert (Spirit = X'Loop_Entry);  --! error inside a loop
   pragma Loop_Invariant (True);  --! error directly in a loop
   exit;  --! error inside the loop
   goto Nowhere;  --! error no label
   return;  --! error must return a value
end Illegal_Forms;
