package Effects with Abstract_State => State is
   A, B : Integer := 0;
   procedure Copy with Global => (Input => A, Output => B);  --! global proved, initialization proved
   procedure Hidden_Read with Global => (Output => B);
   procedure Hidden_Write with Global => (Input => (A, B));
   procedure Reads_Output with Global => (Output => A);
   procedure Asserts with Global => (Proof_In => A, Output => B), Pre => A > 0;  --! global proved
   procedure Uses_Proof_Input with Global => (Proof_In => A, Output => B);
   procedure Forgets with Global => (Output => State);  --! initialization unknown
   function Impure return Integer;
end Effects;

package body Effects with Refined_State => (State => (First, Second)) is
   First, Second : Integer := 0;

   procedure Copy is
   begin
      B := A;
   end Copy;

   procedure Hidden_Read is
   begin
      Copy;  --! global unknown
   end Hidden_Read;

   procedure Hidden_Write is
   begin
      Copy;  --! global unknown
   end Hidden_Write;

   procedure Reads_Output is
   begin
      A := A / 2;  --! initialization unknown
   end Reads_Output;

   procedure Asserts is
   begin
      pragma Assert (A > 0);
      B := 0;
   end Asserts;

   procedure Uses_Proof_Input is
   begin
      B := A;  --! global unknown
   end Uses_Proof_Input;

   procedure Forgets is
   begin
      First := 1;
   end Forgets;

   function Impure return Integer is
   begin
      A := 0;  --! global unknown
      return 0;
   end Impure;
end Effects;
