procedure Images (N : Integer) is
   type Colour is (Red, Sea_Green, 'x');
   function Id (X : Integer) return Integer is (X);
   function Next (C : Colour) return Colour is (if C = Colour'Last then Colour'First else Colour'Succ (C));
begin
   pragma Assert (Integer'Image (Id (-120)) = "-120" and Integer'Image (Id (0)) = " 0");
   pragma Assert (Integer'Image (Id (Integer'First)) = "-2147483648");
   pragma Assert (Colour'Image (Next (Red)) = "SEA_GREEN" and Colour'Image (Next (Sea_Green)) = "'x'");
   pragma Assert (N'Image'Length in 2 .. 11);
   pragma Assert (N'Image'Length < 11, "too long:" & N'Image);  --! assertion refuted
end Images;
