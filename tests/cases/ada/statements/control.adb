procedure Control is
   function Sign (X : Integer) return Integer with Post => Sign'Result * X >= 0 and Sign'Result in -1 .. 1 is  --! overflow refuted
   begin
      case X is
         when Integer'First .. -1 => return -1;
         when 0 => return 0;
         when others => return R : Integer := 0 do R := R + 1; end return;
      end case;
   end Sign;

   procedure Jump (X : in out Natural) with Post => X <= 10 is
   begin
      if X <= 10 then
         goto Done;
      end if;
      X := 10;
      <<Done>>
   end Jump;

   procedure Jump_Wrong (X : in out Natural) with Post => X <= 10 is  --! postcondition refuted
   begin
      if X <= 11 then
         goto Done;
      end if;
      X := 10;
      <<Done>>
   end Jump_Wrong;

   procedure Raises (X : Natural) with Pre => X < 10 is
   begin
      if X > 10 then
         raise Program_Error;  --! exception proved
      elsif X = 9 then
         raise Program_Error;  --! exception refuted
      end if;
   end Raises;

   function Guarded (X : Integer) return Boolean is (X /= 0 and then 10 / X > 1);
   function Unguarded (X : Integer) return Boolean is (X /= 0 and 10 / X > 1);  --! division refuted
   function Declared (X : Natural) return Natural is (declare Half : constant Natural := X / 2; begin X - Half);

   procedure Renamed (S : in out String; I : in out Positive) with Pre => I in S'Range and I < S'Last is
      C : Character renames S (I);
   begin
      I := I + 1;
      C := 'x';
      pragma Assert (S (I - 1) = 'x');
      pragma Assert (S (I) = 'x');  --! assertion refuted
   end Renamed;
begin
   null;
end Control;
