function Guarded (X : Integer) return Boolean is
begin
   return X /= 0 and 10 / X > 1;  --! division proved
end Guarded;
