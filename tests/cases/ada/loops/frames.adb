procedure Frames is
   type Cell is record
      Key, Count : Natural;
   end record;
   type Table is array (Positive range <>) of Cell;
   type Vector is array (Positive range <>) of Natural;

   procedure Clear_Counts (T : in out Table) with Post => (for all I in T'Range => T (I).Key = T'Old (I).Key) is
   begin
      for C of T loop
         C.Count := 0;
      end loop;
   end Clear_Counts;

   procedure Clear_Keys (T : in out Table) with Post => (for all I in T'Range => T (I).Key = T'Old (I).Key) is  --! postcondition refuted
   begin
      for C of T loop
         C.Key := 0;
      end loop;
   end Clear_Keys;

   --  The elements that the loop has not reached are unchanged, with no invariant to say so.
   procedure Increment (V : in out Vector) with Pre => (for all E of V => E < 100) is
   begin
      for I in V'Range loop
         V (I) := V (I) + 1;
      end loop;
   end Increment;

   procedure Carry (V : in out Vector) with Pre => V'Length > 2 and then (for all E of V => E = 1) is
   begin
      for I in V'First .. V'Last - 1 loop
         pragma Assert (V (I + 1) = 1);
         pragma Assert (V (I) = 1);  --! assertion refuted
         V (I + 1) := 2;
      end loop;
   end Carry;
begin
   null;
end Frames;
