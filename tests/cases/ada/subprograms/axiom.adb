procedure Axiom is
   function Related (X, Y : Integer) return Boolean with Import, Global => null;

   procedure Reflexive (X : Integer) with Ghost, Import, Global => null, Post => Related (X, X);  --! postcondition assumed

   procedure With_Lemma (X : Integer) with Post => Related (X, X) is
   begin
      Reflexive (X);
   end With_Lemma;

   --  True by the axiom, so it must not be refuted.
   procedure Without_Lemma (X : Integer) with Post => Related (X, X) is  --! postcondition unknown
   begin
      null;
   end Without_Lemma;
begin
   null;
end Axiom;
