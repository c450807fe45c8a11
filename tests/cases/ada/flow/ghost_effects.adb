procedure Ghost_Effects is
   Real  : Integer := 0;
   Calls : Integer := 0 with Ghost;

   procedure Set is
   begin
      Real := 1;
   end Set;

   procedure Note with Ghost is
   begin
      Calls := 1;
   end Note;

   procedure Meddle with Ghost is
   begin
      Note;
      Set;  --! global unknown
   end Meddle;
begin
   Meddle;
end Ghost_Effects;
