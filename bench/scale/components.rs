//! The pieces of which packages are made: a specification and a body, with `$HOLES`. Every check in them holds.

type Component = (&'static str, &'static str);

pub const COMPONENTS: [Component; 10] = [STACK, RING, SEARCH, BISECT, TOTAL, SORT, CHECKSUM, FILTER, MACHINE, CHANNELS];

pub const COMMON: Component = (
    "
   Capacity : constant := $CAPACITY;
   subtype Level is Integer range 0 .. $TOP;
   subtype Count is Natural range 0 .. Capacity;
   subtype Index is Count range 1 .. Capacity;
   type Levels is array (Index range <>) of Level;

   Latest : Level := 0;

   function Clamp (Value : Integer) return Level is
     (if Value < 0 then 0 elsif Value > Level'Last then Level'Last else Value);

   function Selected (Value : Level) return Boolean is ($TEST);

   procedure Publish (Value : Level)
     with Post => Latest = Value;
",
    "
   procedure Publish (Value : Level) is
   begin
$FORWARD
      Latest := Value;
   end Publish;
",
);

const STACK: Component = (
    "
   type Stack is record
      Items : Levels (Index) := (others => 0);
      Depth : Count := 0;
   end record;

   procedure Push (S : in out Stack; Value : Level)
     with Pre  => S.Depth < Capacity,
          Post => S.Depth = S.Depth'Old + 1
                  and then S.Items (S.Depth) = Value
                  and then (for all K in 1 .. S.Depth - 1 => S.Items (K) = S.Items'Old (K));

   procedure Pop (S : in out Stack; Value : out Level)
     with Pre  => S.Depth > 0,
          Post => S.Depth = S.Depth'Old - 1 and then Value = S.Items (S.Depth + 1);

   procedure Push_Selected (S : in out Stack; Values : Levels)
     with Pre  => Values'Length <= Capacity - S.Depth,
          Post => S.Depth <= S.Depth'Old + Values'Length;
",
    "
   procedure Push (S : in out Stack; Value : Level) is
   begin
      S.Depth := S.Depth + 1;
      S.Items (S.Depth) := Value;
   end Push;

   procedure Pop (S : in out Stack; Value : out Level) is
   begin
      Value := S.Items (S.Depth);
      S.Depth := S.Depth - 1;
   end Pop;

   procedure Push_Selected (S : in out Stack; Values : Levels) is
   begin
      for I in Values'Range loop
         if Selected (Values (I)) then
            Push (S, Values (I));
         end if;
         pragma Loop_Invariant (S.Depth <= S.Depth'Loop_Entry + I - Values'First + 1);
      end loop;
   end Push_Selected;
",
);

const RING: Component = (
    "
   Buffer : Levels (Index) := (others => $LOW);
   Head   : Index := 1;
   Length : Count := 0;

   procedure Enqueue (Value : Level)
     with Global => (Input => Head, In_Out => (Buffer, Length)),
          Pre    => Length < Capacity,
          Post   => Length = Length'Old + 1;

   procedure Dequeue (Value : out Level)
     with Global => (Input => Buffer, In_Out => (Head, Length)),
          Pre    => Length > 0,
          Post   => Length = Length'Old - 1 and then Value = Buffer (Head'Old);

   procedure Drain
     with Post => Length = 0;
",
    "
   procedure Enqueue (Value : Level) is
      Tail : constant Index := (Head - 1 + Length) mod Capacity + 1;
   begin
      Buffer (Tail) := Value;
      Length := Length + 1;
   end Enqueue;

   procedure Dequeue (Value : out Level) is
   begin
      Value := Buffer (Head);
      Head := (if Head = Capacity then 1 else Head + 1);
      Length := Length - 1;
   end Dequeue;

   procedure Drain is
      Value : Level;
   begin
      while Length > 0 loop
         pragma Loop_Variant (Decreases => Length);
         Dequeue (Value);
         Publish (Value / $STEP);
      end loop;
   end Drain;
",
);

const SEARCH: Component = (
    "
   function First_Selected (Values : Levels) return Count
     with Post => (if First_Selected'Result = 0
                   then (for all K in Values'Range => not Selected (Values (K)))
                   else First_Selected'Result in Values'Range
                        and then Selected (Values (First_Selected'Result)));
",
    "
   function First_Selected (Values : Levels) return Count is
   begin
      for I in Values'Range loop
         if Selected (Values (I)) then
            return I;
         end if;
         pragma Loop_Invariant (for all K in Values'First .. I => not Selected (Values (K)));
      end loop;
      return 0;
   end First_Selected;
",
);

const BISECT: Component = (
    "
   function Position (Values : Levels; Key : Level) return Count
     with Pre  => (for all J in Values'Range =>
                     (for all K in J .. Values'Last => Values (J) <= Values (K))),
          Post => (if Position'Result = 0
                   then (for all K in Values'Range => Values (K) /= Key)
                   else Values (Position'Result) = Key);
",
    "
   function Position (Values : Levels; Key : Level) return Count is
      Low    : Integer := Values'First;
      High   : Integer := Values'Last;
      Middle : Index;
   begin
      while Low <= High loop
         pragma Loop_Invariant (Low >= Values'First and then High <= Values'Last);
         pragma Loop_Invariant (for all K in Values'First .. Low - 1 => Values (K) < Key);
         pragma Loop_Invariant (for all K in High + 1 .. Values'Last => Values (K) > Key);
         pragma Loop_Variant (Decreases => High - Low);
         Middle := Low + (High - Low) / 2;
         if Values (Middle) < Key then
            Low := Middle + 1;
         elsif Values (Middle) > Key then
            High := Middle - 1;
         else
            return Middle;
         end if;
      end loop;
      return 0;
   end Position;
",
);

const TOTAL: Component = (
    "
   procedure Summarize (Values : Levels; Total : out Natural; Hits : out Count; Peak : out Level)
     with Post => Total <= Values'Length * Level'Last
                  and then Hits <= Values'Length
                  and then (for all K in Values'Range => Values (K) <= Peak);
",
    "
   procedure Summarize (Values : Levels; Total : out Natural; Hits : out Count; Peak : out Level) is
   begin
      Total := 0;
      Hits := 0;
      Peak := 0;
      for I in Values'Range loop
         Total := Total + Values (I);
         if Selected (Values (I)) then
            Hits := Hits + 1;
         end if;
         Peak := Level'Max (Peak, Values (I));
         pragma Loop_Invariant (Total <= (I - Values'First + 1) * Level'Last);
         pragma Loop_Invariant (Hits <= I - Values'First + 1);
         pragma Loop_Invariant (for all K in Values'First .. I => Values (K) <= Peak);
      end loop;
   end Summarize;
",
);

const SORT: Component = (
    "
   function Smallest (Values : Levels; From : Index) return Index
     with Pre  => From in Values'Range,
          Post => Smallest'Result in From .. Values'Last
                  and then (for all K in From .. Values'Last => Values (Smallest'Result) <= Values (K));

   procedure Sort (Values : in out Levels)
     with Post => (for all J in Values'Range =>
                     (for all K in J .. Values'Last => Values (J) <= Values (K)));
",
    "
   function Smallest (Values : Levels; From : Index) return Index is
      Best : Index := From;
   begin
      for I in From .. Values'Last loop
         if Values (I) < Values (Best) then
            Best := I;
         end if;
         pragma Loop_Invariant (Best in From .. I);
         pragma Loop_Invariant (for all K in From .. I => Values (Best) <= Values (K));
      end loop;
      return Best;
   end Smallest;

   procedure Sort (Values : in out Levels) is
      procedure Swap (Left, Right : Index) is
         Saved : constant Level := Values (Left);
      begin
         Values (Left) := Values (Right);
         Values (Right) := Saved;
      end Swap;
   begin
      for I in Values'Range loop
         Swap (I, Smallest (Values, I));
         pragma Loop_Invariant
           (for all J in Values'First .. I =>
              (for all K in J .. Values'Last => Values (J) <= Values (K)));
      end loop;
   end Sort;
",
);

const CHECKSUM: Component = (
    "
   type Bytes is array (Index range <>) of Unsigned_8;

   function Bucket (Data : Bytes) return Index;

   procedure Encode (Word : Unsigned_32; Data : in out Bytes; Start : Index)
     with Pre  => Start in Data'Range and then Start + 1 <= Data'Last,
          Post => Unsigned_32 (Data (Start)) + 256 * Unsigned_32 (Data (Start + 1)) = (Word and 16#FFFF#);
",
    "
   function Bucket (Data : Bytes) return Index is
      Hash : Unsigned_32 := $HIGH;
   begin
      for Byte of Data loop
         Hash := Hash xor Unsigned_32 (Byte);
         $MIX
      end loop;
      return Natural (Hash mod Capacity) + 1;
   end Bucket;

   procedure Encode (Word : Unsigned_32; Data : in out Bytes; Start : Index) is
   begin
      Data (Start) := Unsigned_8 (Word and 16#FF#);
      Data (Start + 1) := Unsigned_8 (Shift_Right (Word, 8) and 16#FF#);
   end Encode;
",
);

const FILTER: Component = (
    "
   Previous : Level := $LOW;

   procedure Regulate (Input, Target : Level; Output : out Level)
     with Post => abs (Output - Previous'Old) <= $STEP and then Previous = Output;
",
    "
   procedure Regulate (Input, Target : Level; Output : out Level) is
      Wanted : constant Level := Clamp ($FORMULA);
   begin
      if Wanted > Previous + $STEP then
         Output := Previous + $STEP;
      elsif Wanted < Previous - $STEP then
         Output := Previous - $STEP;
      else
         Output := Wanted;
      end if;
      Previous := Output;
      Publish (Output);
   end Regulate;
",
);

const MACHINE: Component = (
    "
   type Phase is (Idle, Armed, Firing, Faulty);
   Current : Phase := Idle;
   Waited  : Natural := 0;

   procedure Advance (Reading : Level)
     with Pre            => Waited <= $STEP,
          Post           => Waited <= $STEP,
          Contract_Cases =>
            (Current = Faulty                         => Current = Faulty,
             Current /= Faulty and then Reading > $HIGH => Current = Faulty,
             others                                   => Current /= Faulty);
",
    "
   procedure Advance (Reading : Level) is
   begin
      if Reading > $HIGH then
         Current := Faulty;
      end if;
      case Current is
         when Idle =>
            if Selected (Reading) then
               Current := Phase'Succ (Current);
               Waited := 0;
            end if;
         when Armed =>
            if Waited = $STEP then
               Current := Firing;
            else
               Waited := Waited + 1;
            end if;
         when Firing =>
            Current := (if Reading < $LOW then Idle else Firing);
         when Faulty =>
            null;
      end case;
   end Advance;
",
);

const CHANNELS: Component = (
    "
   type Channel is record
      Value  : Level := 0;
      Valid  : Boolean := False;
      Errors : Natural := 0;
   end record;
   type Channels is array (Index) of Channel;

   procedure Refresh (Bank : in out Channels; Readings : Levels)
     with Post => (for all K in Readings'Range =>
                     (if Bank (K).Valid then Bank (K).Value in $LOW .. $HIGH));
",
    "
   procedure Refresh (Bank : in out Channels; Readings : Levels) is
   begin
      for I in Readings'Range loop
         if Readings (I) in $LOW .. $HIGH then
            Bank (I) := (Bank (I) with delta Value => Readings (I), Valid => True);
         else
            Bank (I).Valid := False;
            if Bank (I).Errors < Natural'Last then
               Bank (I).Errors := Bank (I).Errors + 1;
            end if;
         end if;
         pragma Loop_Invariant
           (for all K in Readings'First .. I =>
              (if Bank (K).Valid then Bank (K).Value in $LOW .. $HIGH));
      end loop;
   end Refresh;
",
);
