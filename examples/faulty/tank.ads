--  A tank's level, with two faults for Probus to find.
package Tank is

   subtype Litres is Natural range 0 .. 5_000;
   type Readings is array (Positive range <>) of Litres;

   procedure Fill (Level : in out Litres; Amount : Litres)
   with Pre => Level < Litres'Last, Post => Level >= Level'Old;

   function Median_Index (R : Readings) return Positive
   with Pre => R'Length > 0, Post => Median_Index'Result in R'Range;

end Tank;
