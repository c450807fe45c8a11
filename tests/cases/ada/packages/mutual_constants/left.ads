package Left is
   function Id (X : Integer) return Integer is (X);
   C : constant Natural := Id (-1);  --! range unknown
   procedure P;
end Left;
