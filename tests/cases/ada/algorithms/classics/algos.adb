package body Algos is
   procedure Swap (A : in out Vec; I, J : Index) with Pre => I in A'Range and J in A'Range,
     Post => A = (A'Old with delta I => A'Old (J), J => A'Old (I)) is
      T : constant Integer := A (I);
   begin
      A (I) := A (J); A (J) := T;
   end Swap;
   function Count (A : Vec; E : Integer) return Natural is
      C : Natural := 0;
   begin
      for I in A'Range loop
         if A (I) = E then C := C + 1; end if;
         pragma Loop_Invariant (C = Occ (A, I, E));
      end loop;
      return C;
   end Count;
   procedure Insertion (A : in out Vec) is
      J : Natural;
   begin
      for I in 2 .. A'Last loop
         J := I;
         while J > 1 and then A (J - 1) > A (J) loop
            pragma Loop_Invariant (J in 2 .. I and Sorted (A, 1, J - 1) and Sorted (A, J, I));
            pragma Loop_Invariant (if J < I then A (J - 1) <= A (J + 1));
            Swap (A, J - 1, J);
            J := J - 1;
         end loop;
         pragma Loop_Invariant (Sorted (A, 1, I));
      end loop;
   end Insertion;
   procedure Selection (A : in out Vec) is
      M : Index;
   begin
      for I in A'Range loop
         M := I;
         for J in I + 1 .. A'Last loop
            if A (J) < A (M) then M := J; end if;
            pragma Loop_Invariant (M in I .. J and (for all K in I .. J => A (M) <= A (K)));
         end loop;
         Swap (A, I, M);
         pragma Loop_Invariant (for all K in 1 .. I => (for all L in K .. A'Last => A (K) <= A (L)));
      end loop;
   end Selection;
   procedure Rev (A : in out Vec) is
   begin
      for K in 0 .. A'Length / 2 - 1 loop
         Swap (A, A'First + K, A'Last - K);
         pragma Loop_Invariant (for all I in A'Range => A (I) = (if I <= A'First + K or I >= A'Last - K then A'Loop_Entry (A'Last - (I - A'First)) else A'Loop_Entry (I)));
      end loop;
   end Rev;
   function Sqrt (N : Natural) return Natural is
      L : Natural := 0; H : Natural := 46341; M : Natural;
   begin
      while H - L > 1 loop
         pragma Loop_Invariant (L < H and then H <= 46341 and then L * L <= N and then Long_Long_Integer (H) ** 2 > Long_Long_Integer (N));
         pragma Loop_Variant (Decreases => H - L);
         M := (L + H) / 2;
         if M * M <= N then L := M; else H := M; end if;
      end loop;
      return L;
   end Sqrt;
   function Gcd (A, B : Positive) return Positive is
      X : Positive := B; Y : Natural := A; T : Natural;
   begin
      while Y /= 0 loop
         pragma Loop_Invariant (Y <= A);
         pragma Loop_Variant (Decreases => Y);
         T := X mod Y; X := Y; Y := T;
      end loop;
      return X;
   end Gcd;
   function Mul (A, B : Natural) return Natural is
      X : Natural := A; Y : Natural := B; R : Natural := 0;
   begin
      while Y > 0 loop
         pragma Loop_Invariant (Long_Long_Integer (R) + Long_Long_Integer (X) * Long_Long_Integer (Y) = Long_Long_Integer (A * B));
         pragma Loop_Variant (Decreases => Y);
         if Y mod 2 = 1 then R := R + X; end if;
         X := X * 2; Y := Y / 2;
      end loop;
      return R;
   end Mul;
   procedure Div (A : Natural; B : Positive; Q, R : out Natural) is
   begin
      Q := 0; R := A;
      while R >= B loop
         pragma Loop_Invariant (Long_Long_Integer (A) = Long_Long_Integer (Q) * Long_Long_Integer (B) + Long_Long_Integer (R));
         R := R - B; Q := Q + 1;
      end loop;
   end Div;
   function Sum (A : Vec) return Long_Long_Integer is
      S : Long_Long_Integer := 0;
   begin
      for I in A'Range loop
         S := S + Long_Long_Integer (A (I));
         pragma Loop_Invariant (abs S <= Long_Long_Integer (I - A'First + 1) * 2**31);
      end loop;
      return S;
   end Sum;
   function Crc (B : Bytes) return Unsigned_32 is
      C : Unsigned_32 := 16#FFFF_FFFF#;
   begin
      for X of B loop
         C := C xor Unsigned_32 (X);
         for K in 1 .. 8 loop
            C := (if (C and 1) = 1 then Shift_Right (C, 1) xor 16#EDB8_8320# else Shift_Right (C, 1));
         end loop;
      end loop;
      return not C;
   end Crc;
   function Pack (B : Bytes) return Unsigned_32 is
      R : Unsigned_32 := 0;
   begin
      for I in reverse 0 .. 3 loop
         R := Shift_Left (R, 8) or Unsigned_32 (B (B'First + I));
      end loop;
      return R;
   end Pack;
   function Pop (X : Unsigned_32) return Natural is
      C : Natural := 0;
   begin
      for K in 0 .. 31 loop
         if (Shift_Right (X, K) and 1) = 1 then C := C + 1; end if;
         pragma Loop_Invariant (C <= K + 1 and (if X = 0 then C = 0));
      end loop;
      return C;
   end Pop;
   function Image (N : Natural) return String is
      B : String (1 .. 10) := (others => '0');
      R : Natural := N;
   begin
      for I in reverse B'Range loop
         B (I) := Character'Val (48 + R mod 10);
         R := R / 10;
         if R = 0 then return B (I .. 10); end if;
      end loop;
      raise Program_Error;
   end Image;
   function Trim (S : String) return String is
   begin
      for I in S'Range loop
         if S (I) /= ' ' then return S (I .. S'Last); end if;
      end loop;
      return "";
   end Trim;
   procedure Push (R : in out Ring; X : Integer) is
   begin
      R.D ((R.Head + R.Len) mod Size) := X; R.Len := R.Len + 1;
   end Push;
   procedure Pop (R : in out Ring; X : out Integer) is
   begin
      X := R.D (R.Head); R.Head := (R.Head + 1) mod Size; R.Len := R.Len - 1;
   end Pop;
   procedure Partition (A : in out Vec; P : Integer; M : out Natural) is
   begin
      M := 0;
      for I in A'Range loop
         if A (I) < P then M := M + 1; Swap (A, M, I); end if;
         pragma Loop_Invariant (M <= I and (for all K in 1 .. M => A (K) < P) and (for all K in M + 1 .. I => A (K) >= P));
      end loop;
   end Partition;
   procedure Transpose (A : Mat; B : out Mat) is
   begin
      B := (others => (others => 0));
      for I in 1 .. 30 loop
         for J in 1 .. 30 loop
            B (I, J) := A (J, I);
            pragma Loop_Invariant (for all L in 1 .. J => B (I, L) = A (L, I));
         end loop;
         pragma Loop_Invariant (for all K in 1 .. I => (for all L in 1 .. 30 => B (K, L) = A (L, K)));
      end loop;
   end Transpose;
   procedure Sift (A : in out Vec; N : Index) is
      K : Index := N;
   begin
      while K > 1 and then A (K / 2) < A (K) loop
         pragma Loop_Invariant (K <= N and then (for all I in 2 .. N => (if I /= K then A (I / 2) >= A (I))));
         pragma Loop_Invariant (for all I in 2 .. N => (if I / 2 = K then A (K / 2) >= A (I)));
         Swap (A, K, K / 2);
         K := K / 2;
      end loop;
   end Sift;
end Algos;
