package Defaults is
   function Id (X : Integer) return Integer is (X);

   type Sound is record
      Count : Natural := Id (0);  --! range proved
   end record;

   type Broken is private;
private
   type Broken is record
      Count : Positive := Id (0);  --! range refuted
   end record;
end Defaults;
