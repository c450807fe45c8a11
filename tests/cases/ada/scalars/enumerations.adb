procedure Enumerations is
   type Day is (Mon, Tue, Wed, Thu, Fri, Sat, Sun);
   subtype Weekday is Day range Mon .. Fri;
   type Level is (Off, Low, High);
   for Level use (Off => 0, Low => 4, High => 16);

   function Next (D : Weekday) return Day is (Day'Succ (D));
   function Next_Any (D : Day) return Day is (Day'Succ (D));  --! range refuted
   function From (N : Natural) return Day is (Day'Val (N mod 7));
   function From_Any (N : Natural) return Day is (Day'Val (N mod 8));  --! range refuted
   function Hours (D : Day) return Natural is (case D is when Weekday => 8, when Sat => 4, when Sun => 0)
     with Post => (Hours'Result = 0) = (D = Sun);
   function Code (L : Level) return Natural is (Level'Enum_Rep (L)) with Post => Code'Result in 0 | 4 | 16;
   function Decode (N : Natural) return Level is (Level'Enum_Val (N));  --! range refuted
   function Upper (C : Character) return Character is (Character'Val (Character'Pos (C) - 32))
     with Pre => C in 'a' .. 'z', Post => Upper'Result in 'A' .. 'Z';
   function Count (A, B : Boolean) return Positive is (Boolean'Pos (A) + Boolean'Pos (B)) with Pre => A or B;
   function Count_Any (A, B : Boolean) return Positive is (Boolean'Pos (A) + Boolean'Pos (B));  --! range refuted
   function Name_Length (D : Day) return Positive is (Day'Image (D)'Length);
begin
   null;
end Enumerations;
