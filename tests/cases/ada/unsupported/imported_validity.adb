function Imported_Validity return Boolean is  --! construct unsupported
   Switch : Boolean with Import;
begin
   return Switch'Valid;
end Imported_Validity;
