function Wide (X : Integer) return Integer is  --! construct unsupported
begin
   return (X + X) / 2;
end Wide;
