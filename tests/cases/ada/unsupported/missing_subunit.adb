procedure Missing_Subunit is
   X : Integer := 1;
   procedure Elsewhere is separate;  --! construct unsupported
begin
   Elsewhere;
   pragma Assert (X = 1);  --! assertion unknown
end Missing_Subunit;
