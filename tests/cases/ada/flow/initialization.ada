package Setting is
   type Pair is record
      A, B : Integer;
   end record;
   type Row is array (Positive range <>) of Integer;
   type Grid is array (1 .. 3, 1 .. 4) of Pair;
   procedure Both (C : Boolean; X : out Integer);  --! initialization proved
   procedure One (C : Boolean; X : out Integer);  --! initialization unknown
   procedure Fields (P : out Pair);  --! initialization proved
   procedure Half (P : out Pair);  --! initialization unknown
   procedure Fill (R : out Row);  --! initialization proved
   procedure Skips (R : out Row);  --! initialization unknown
   procedure Leaves (R : out Row; C : Boolean);  --! initialization unknown
   procedure Across (G : out Grid);  --! initialization proved
   procedure Diagonal (G : out Grid);  --! initialization unknown
   procedure Maybe_Never (N : Integer; X : out Integer);  --! initialization unknown
   procedure Inlined (X : out Integer);
   procedure Early (X : out Integer);
end Setting;

package body Setting is
   procedure Both (C : Boolean; X : out Integer) is
   begin
      if C then
         X := 1;
         return;
      end if;
      X := 2;
   end Both;

   procedure One (C : Boolean; X : out Integer) is
   begin
      if C then
         return;
      end if;
      X := 2;
   end One;

   procedure Fields (P : out Pair) is
   begin
      P.A := 1;
      P.B := P.A;
   end Fields;

   procedure Half (P : out Pair) is
   begin
      P.A := P.B;  --! initialization unknown
   end Half;

   procedure Fill (R : out Row) is
   begin
      for I in reverse R'Range loop
         R (I) := 0;
      end loop;
   end Fill;

   procedure Skips (R : out Row) is
   begin
      for I in R'Range loop
         if I > 1 then
            R (I) := 0;
         end if;
      end loop;
   end Skips;

   procedure Leaves (R : out Row; C : Boolean) is
   begin
      for I in R'Range loop
         R (I) := 0;
         exit when C;
      end loop;
   end Leaves;

   procedure Across (G : out Grid) is
   begin
      for J in G'Range (2) loop
         for I in G'Range (1) loop
            G (I, J).A := 0;
            G (I, J).B := G (I, J).A;
         end loop;
      end loop;
   end Across;

   procedure Diagonal (G : out Grid) is
   begin
      for I in G'Range (1) loop
         G (I, I) := (0, 0);
      end loop;
   end Diagonal;

   procedure Maybe_Never (N : Integer; X : out Integer) is
   begin
      for I in 1 .. N loop
         X := I;
      end loop;
   end Maybe_Never;

   procedure Inlined (X : out Integer) is
      P : Pair;  --! initialization proved
      procedure Set_A (Q : in out Pair) is
      begin
         Q.A := 1;
      end Set_A;
      procedure Set_B is
      begin
         P.B := P.A;
      end Set_B;
   begin
      Set_A (P);
      Set_B;
      X := P.B;
   end Inlined;

   procedure Early (X : out Integer) is
      Y : Integer;
      function Get return Integer is (Y);
   begin
      X := Get;  --! initialization unknown
      Y := 0;
   end Early;
end Setting;
