package Settings with Initial_Condition => Width > Height is  --! initial_condition refuted
   Width  : Natural := 3;
   Height : Natural := 4;
end Settings;
