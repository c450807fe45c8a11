package body Search is

   function Find (A : Vector; Key : Integer) return Natural is
      Low  : Integer := A'First;
      High : Integer := A'Last;
      Mid  : Positive;
   begin
      while Low <= High loop
         pragma Loop_Invariant (Low in A'Range and High in A'Range);
         pragma Loop_Invariant (for all I in A'Range => (if I not in Low .. High then A (I) /= Key));
         pragma Loop_Variant (Decreases => High - Low);

         Mid := Low + (High - Low) / 2;
         if A (Mid) = Key then
            return Mid;
         elsif A (Mid) < Key then
            Low := Mid + 1;
         else
            High := Mid - 1;
         end if;
      end loop;
      return 0;
   end Find;

end Search;
