procedure Early_Calls is
   function Late return Integer;
   function Early return Integer is (1);

   function Indirect return Integer is
   begin
      return Late;
   end Indirect;

   Fine     : constant Integer := Early;
   Too_Soon : constant Integer := Indirect;  --! construct unsupported

   function Late return Integer is
   begin
      return 2;
   end Late;

   In_Time : constant Integer := Indirect;
begin
   null;
end Early_Calls;
