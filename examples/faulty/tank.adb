package body Tank is

   procedure Fill (Level : in out Litres; Amount : Litres) is
   begin
      Level := Level + Amount;
   end Fill;

   function Median_Index (R : Readings) return Positive is
   begin
      return (R'First + R'Last) / 2;
   end Median_Index;

end Tank;
