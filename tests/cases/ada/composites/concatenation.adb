procedure Concatenation is
   function Join (A, B : String) return String is (A & '/' & B)
     with Pre  => A'Length in 1 .. 100 and B'Length <= 100 and A'First < 1_000,
          Post => Join'Result'First = A'First
                  and Join'Result'Length = A'Length + 1 + B'Length
                  and Join'Result (A'Last + 1) = '/'
                  and Join'Result (A'Range) = A;

   function Join_Any (A, B : String) return String is (A & B);  --! range refuted

   --  A null left operand gives the right operand, bounds included.
   procedure Null_Left (B : String) with Pre => B'Length > 0 is
      C : constant String := "" & B;
   begin
      pragma Assert (C'First = B'First);
      pragma Assert (C'First = 1);  --! assertion refuted
   end Null_Left;
begin
   null;
end Concatenation;
