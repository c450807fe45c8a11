with Interfaces; use Interfaces;
package Algos is
   subtype Index is Positive range 1 .. 10_000;
   type Vec is array (Index range <>) of Integer;
   function Sorted (A : Vec; L, H : Integer) return Boolean is
     (for all I in L .. H - 1 => A (I) <= A (I + 1)) with Ghost, Pre => L >= A'First and H <= A'Last and H >= 0;
   function Occ (A : Vec; Last : Natural; E : Integer) return Natural is
     (if Last < A'First then 0 elsif A (Last) = E then Occ (A, Last - 1, E) + 1 else Occ (A, Last - 1, E))
     with Ghost, Pre => Last <= A'Last and A'First >= 1, Post => Occ'Result <= Last, Subprogram_Variant => (Decreases => Last);
   function Count (A : Vec; E : Integer) return Natural with Pre => A'First >= 1 and A'Last >= 0, Post => Count'Result = Occ (A, A'Last, E);
   procedure Insertion (A : in out Vec) with Pre => A'First = 1 and A'Last >= 1, Post => Sorted (A, 1, A'Last);
   procedure Selection (A : in out Vec) with Pre => A'First = 1 and A'Last >= 1,
     Post => (for all I in A'Range => (for all J in I .. A'Last => A (I) <= A (J)));
   procedure Rev (A : in out Vec) with Post => (for all I in A'Range => A (I) = A'Old (A'Last - (I - A'First)));
   function Sqrt (N : Natural) return Natural with Post => Sqrt'Result <= 46340 and then Sqrt'Result * Sqrt'Result <= N and then Long_Long_Integer (Sqrt'Result + 1) ** 2 > Long_Long_Integer (N);
   function Gcd (A, B : Positive) return Positive with Post => Gcd'Result <= A;
   function Mul (A, B : Natural) return Natural with Pre => A <= 10_000 and B <= 10_000, Post => Mul'Result = A * B;
   procedure Div (A : Natural; B : Positive; Q, R : out Natural) with Post => A = Q * B + R and R < B;
   function Sum (A : Vec) return Long_Long_Integer with Post => abs Sum'Result <= 10_000 * 2**31;
   type Bytes is array (Natural range <>) of Unsigned_8;
   function Crc (B : Bytes) return Unsigned_32;
   function Pack (B : Bytes) return Unsigned_32 with Pre => B'Length = 4,
     Post => Unsigned_8 (Shift_Right (Pack'Result, 16) and 255) = B (B'First + 2);
   function Pop (X : Unsigned_32) return Natural with Post => Pop'Result <= 32 and (if X = 0 then Pop'Result = 0);
   function Is_Pow2 (X : Unsigned_32) return Boolean is (X /= 0 and (X and (X - 1)) = 0)
     with Post => Is_Pow2'Result = (for some K in 0 .. 31 => X = 2 ** K);
   function Image (N : Natural) return String with Post => Image'Result'Length in 1 .. 10;
   function Trim (S : String) return String with Post => Trim'Result'Length <= S'Length and (if Trim'Result'Length > 0 then Trim'Result (Trim'Result'First) /= ' ');
   Size : constant := 64;
   type Ring is private;
   function Length (R : Ring) return Natural;
   function Element (R : Ring; I : Positive) return Integer with Pre => I <= Length (R);
   procedure Push (R : in out Ring; X : Integer) with Pre => Length (R) < Size,
     Post => Length (R) = Length (R)'Old + 1 and then Element (R, Length (R)) = X and then (for all I in 1 .. Length (R) - 1 => Element (R, I) = Element (R'Old, I));
   procedure Pop (R : in out Ring; X : out Integer) with Pre => Length (R) > 0,
     Post => Length (R) = Length (R)'Old - 1 and then X = Element (R'Old, 1) and then (for all I in 1 .. Length (R) => Element (R, I) = Element (R'Old, I + 1));
   procedure Partition (A : in out Vec; P : Integer; M : out Natural) with Pre => A'First = 1 and A'Last >= 0,
     Post => M <= A'Last and (for all I in 1 .. M => A (I) < P) and (for all I in M + 1 .. A'Last => A (I) >= P);
   type Mat is array (1 .. 30, 1 .. 30) of Integer;
   procedure Transpose (A : Mat; B : out Mat) with Post => (for all I in 1 .. 30 => (for all J in 1 .. 30 => B (I, J) = A (J, I)));
   procedure Sift (A : in out Vec; N : Index) with Pre => A'First = 1 and then N <= A'Last and then (for all I in 2 .. N - 1 => A (I / 2) >= A (I)),
     Post => (for all I in 2 .. N => A (I / 2) >= A (I));
private
   type Slots is array (0 .. Size - 1) of Integer;
   type Ring is record
      D : Slots := (others => 0);
      Head : Natural range 0 .. Size - 1 := 0;
      Len : Natural range 0 .. Size := 0;
   end record;
   function Length (R : Ring) return Natural is (R.Len);
   function Element (R : Ring; I : Positive) return Integer is (R.D ((R.Head + I - 1) mod Size));
end Algos;
