package Limits is
   function Half (X : Natural) return Natural is (X / 2);  --! division proved
end Limits;
