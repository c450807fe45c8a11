--  Binary search, proved free of run-time errors and correct against its contract.
package Search is

   type Vector is array (Positive range <>) of Integer;

   function Is_Sorted (A : Vector) return Boolean is
     (for all I in A'Range => (for all J in I .. A'Last => A (I) <= A (J)))
   with Ghost;

   --  The index of Key in A, or 0 if it is not there.
   function Find (A : Vector; Key : Integer) return Natural
   with
     Pre  => A'Last < Positive'Last and then Is_Sorted (A),
     Post =>
       (if Find'Result = 0 then (for all E of A => E /= Key)
        else Find'Result in A'Range and then A (Find'Result) = Key);

end Search;
